from competitions.awards.models.awards import Award, AwardPart
from competitions.awards.models.runs import Run, RunDocuments
from competitions.awards.models.scenarios import Scenario

__all__ = ["Award", "AwardPart", "Run", "RunDocuments", "Scenario"]
