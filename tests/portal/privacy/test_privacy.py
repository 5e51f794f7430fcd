import json

import pytest
from django.apps import apps
from django.urls import reverse

from competitions.applications.models import Conflict
from competitions.base.refusals import Refusal
from competitions.people.services.tokens import create_token
from portal.privacy.anonymise import anonymise_person
from portal.privacy.export import export_person
from tests.cast import make


def test_the_export_has_no_secret_and_does_not_move_with_unpublished_results(client, round):
    application = make.application(round, score="4.37", title="Glaciers")
    token, _ = create_token(application.pi, name="Script")
    client.force_login(application.pi)

    def download():
        return json.loads(client.post(reverse("profile-export")).content) | {"exported_at": None}

    make.work()
    before = download()
    make.seat(round, "chair")
    make.run(round)
    assert download() == before
    assert before["applications"][0]["title"] == "Glaciers"
    assert before["records"]["people.Token.user"][0]["name"] == "Script"
    for secret in ('"4.37"', token.digest, application.pi.password):
        assert secret not in json.dumps(before)


def test_the_export_does_not_count_a_hidden_application(round):
    chair = make.seat(round, "chair")
    Conflict.objects.create(application=make.application(round), user=chair, kind="named")
    assert export_person(chair)["also_named_in"] == {}


def test_anonymising_leaves_no_trace_and_the_past_round_whole(client, round, manager):
    person = make.user("Zélie Quux", email="zq@uni.example", cluster_username="zlogin")
    application = make.application(round, by=make.group(person))
    create_token(person, name="Script")
    with pytest.raises(Refusal, match="not yet published"):
        anonymise_person(manager, person, reason="Asked")
    make.publish(round)
    awards = list(round.awards.values())
    anonymise_person(manager, person, reason="Asked")

    everything = str([list(model._base_manager.values()) for model in apps.get_models()])
    assert [word for word in ("Zélie", "zelie", "zq@uni", "zlogin") if word in everything] == []
    assert list(round.awards.values()) == awards
    assert not person.tokens.exists()
    client.force_login(manager)
    assert (
        client.get(reverse("admin:applications_application_change", args=[application.pk])).status_code == 200
    )
