"""The form. A plain post and the script's autosave take the same path, and differ only in the answer."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from competitions.applications.checklist import checklist_of
from competitions.applications.content import MOST_LINES, Content, blank_line
from competitions.applications.models import Application, Draft
from competitions.applications.policies.applicants import may_act_for, may_edit
from competitions.applications.questionnaire import Questionnaire, questionnaire_for
from competitions.applications.reading import read_line
from competitions.applications.selectors.drafts import draft_of
from competitions.applications.services.attachments import attach_file, remove_attachment
from competitions.applications.services.drafts import save_draft
from competitions.base.formats import format_number
from competitions.base.refusals import Refusal, Stale
from portal.requests import forbid, user_of, whole_number
from portal.web.applications import rescue
from portal.web.applications.controls import errors_of, form_context
from portal.web.applications.feedback import feedback
from portal.web.applications.lookups import own_application
from portal.web.applications.typed import Typed, read_form


@csrf_exempt
@never_cache
def edit(request: HttpRequest, pk: int) -> HttpResponse:
    """`_edit` checks the CSRF token and the sign-in. If it turns a post away, the text is kept."""
    response = _edit(request, pk)
    admitted = request.user.is_authenticated and getattr(request, "csrf_processing_done", False)
    if request.method != "POST" or admitted:
        return response
    if _from_script(request):
        return JsonResponse({"state": "signed-out"}, status=401)
    return redirect("application-edit", pk) if rescue.keep(request, pk) else response


@csrf_protect
@login_required
def _edit(request: HttpRequest, pk: int) -> HttpResponse:
    if request.method == "POST":
        return _post(request, pk)
    application = own_application(request, pk)
    forbid(refusal := may_edit(user_of(request), application))
    if "saved" in request.GET:
        rescue.forget(request, pk)
    return _page(request, application, rescue.kept(request, pk), refusal)


def _post(request: HttpRequest, pk: int) -> HttpResponse:
    user, typed = user_of(request), read_form(request.POST)
    if not typed.version:
        forbid(may_act_for(user, own_application(request, pk).group_id))
        return HttpResponseBadRequest()
    verb, _colon, argument = request.POST.get("action", "").partition(":")
    try:
        # The service reads the application and asks who may edit it, so an autosave does neither twice.
        draft = save_draft(
            user,
            Application(pk=pk),
            _changed_lines(request, pk, typed.content, verb, whole_number(argument)),
            version=whole_number(argument) if verb == "overwrite" else typed.version,
            page=typed.page,
            sequence=typed.sequence,
        )
    except Refusal as refusal:
        return _refused(request, own_application(request, pk), typed, refusal)
    rescue.forget(request, pk)
    application = draft.application
    form = questionnaire_for(application)
    faults = _change_files(request, application, form, whole_number(argument) if verb == "detach" else 0)
    if request.FILES or verb == "detach":
        # A file moves the version. The page may take the new one only if nobody changed the text meanwhile.
        latest = Draft.objects.filter(pk=draft.pk).first()
        draft = latest if latest and latest.content == draft.content else draft
    if _from_script(request):
        checklist = checklist_of(application, draft.content)
        return JsonResponse(
            {"state": "saved", "version": draft.version, **feedback(request.POST, checklist, faults)}
        )
    if faults:
        return _page(request, own_application(request, pk), None, None, faults)
    return redirect(_next_address(request, application, draft))


def _from_script(request: HttpRequest) -> bool:
    return request.headers.get("Accept") == "application/json"


def _changed_lines(request: HttpRequest, pk: int, content: Content, verb: str, index: int) -> Content:
    lines = list(content["lines"])
    if verb == "add" and len(lines) < MOST_LINES:
        lines.append(blank_line())
    elif verb == "remove" and index < len(lines):
        del lines[index]
    elif verb == "estimate" and index < len(lines):
        form = questionnaire_for(own_application(request, pk))
        estimate = read_line(index, lines[index], form).estimate
        lines[index] = lines[index] | ({"gpu_years": format_number(estimate)} if estimate else {})
    return content | {"lines": lines}


def _change_files(
    request: HttpRequest, application: Application, form: Questionnaire, detach: int
) -> dict[str, str]:
    """The text is saved by now, so a bad file costs nothing else. Returns the faults by field."""
    faults = {}
    for slot in form.slots:
        name = f"attachments.{slot.pk}"
        try:
            if slot.pk == detach:
                remove_attachment(user_of(request), application, slot)
            elif upload := request.FILES.get(name):
                attach_file(user_of(request), application, slot, upload)
        except Refusal as refusal:
            faults[name] = str(refusal)
    return faults


def _refused(request: HttpRequest, application: Application, typed: Typed, refusal: Refusal) -> HttpResponse:
    if not _from_script(request):
        forbid(refusal)
        return _page(request, application, typed, refusal)
    if isinstance(refusal, Stale):
        return JsonResponse({"state": "stale", "latest": draft_of(application).version}, status=409)
    return JsonResponse({"state": "refused", "message": str(refusal)}, status=409)


def _next_address(request: HttpRequest, application: Application, draft: Draft) -> str:
    verb, _colon, argument = request.POST.get("action", "").partition(":")
    if verb == "preview":
        return reverse("application-preview", args=[application.pk])
    if verb == "restore":
        messages.success(request, _("Text that had not reached the server was recovered, and is now saved."))
    anchor = {
        "add": f"#line-{len(draft.content['lines']) - 1}",
        "remove": "#lines",
        "estimate": f"#line-{whole_number(argument)}",
        "upload": "#files",
        "detach": "#files",
    }.get(verb, "")
    query = urlencode({name: value for name in ("check", "restored") if (value := request.POST.get(name))})
    return f"{request.path}{'?' if query else ''}{query}{anchor}"


def _page(
    request: HttpRequest,
    application: Application,
    unsaved: Typed | None,
    refusal: Refusal | None,
    faults: dict[str, str] | None = None,
) -> HttpResponse:
    """The saved draft or, after a refusal, what was typed."""
    draft = draft_of(application)
    shown = unsaved or Typed(draft.content, draft.version)
    checklist = checklist_of(application, shown.content)
    checking = bool(request.GET.get("check") or request.POST.get("check"))
    state = (
        "stale" if isinstance(refusal, Stale) else "refused" if refusal else "kept" if unsaved else "saved"
    )
    context = {
        **form_context(checklist, errors_of(checklist, checking=checking) | (faults or {})),
        "application": application,
        "draft": draft,
        "version": shown.version,
        "is_unsaved": unsaved is not None,
        "state": state,
        "refusal": refusal,
        "faults": faults,
        "checking": checking,
        "restored": request.POST.get("restored", ""),
        "ticket": rescue.ticket_for(request, application.pk),
    }
    return render(request, "applications/edit.html", context)
