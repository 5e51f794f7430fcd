from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from portal.demo.mailbox import kept_mail

PAGE_SIZE = 20


@require_safe
@never_cache
def mail_list(request: HttpRequest) -> HttpResponse:
    to = request.GET.get("to", "").strip()
    page = Paginator(kept_mail(to), PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "demo/mail.html", {"page": page, "to": to})


@require_safe
def mail_attachment(request: HttpRequest, number: int, position: int) -> HttpResponse:
    parts = next((kept.attachments for kept in kept_mail() if kept.number == number), [])
    if position >= len(parts):
        raise Http404
    part = parts[position]
    headers = {"Content-Disposition": content_disposition_header(True, part.get_filename() or "")}
    return HttpResponse(part.get_payload(decode=True), part.get_content_type(), headers=headers)
