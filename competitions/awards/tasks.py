"""The app's background work."""

from competitions.awards.services import runs
from competitions.journal.jobs import job_handler

job_handler(runs.JOB_KIND)(runs.compute_run)
