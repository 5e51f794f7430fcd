from argparse import ArgumentParser
from datetime import date
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from competitions.base.refusals import Refusal
from competitions.scheduler.selectors.plans import plan_for
from competitions.scheduler.slurm.files import FORMS
from portal.management.clusters import cluster_named


class Command(BaseCommand):
    help = "Print the accounts, members and fair shares that a cluster's Slurm should hold."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--cluster", metavar="SLUG", required=True)
        parser.add_argument("--date", metavar="YYYY-MM-DD", type=date.fromisoformat, help="default: today")
        parser.add_argument("--format", choices=list(FORMS), default="json")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            plan = plan_for(cluster_named(options["cluster"]), options["date"])
        except Refusal as refusal:
            raise CommandError(str(refusal)) from refusal
        self.stdout.write(FORMS[options["format"]].write(plan))
        for warning in plan.warnings:
            self.stderr.write(warning, style_func=self.style.WARNING)
