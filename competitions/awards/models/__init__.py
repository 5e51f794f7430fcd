from competitions.awards.models.awards import Award, AwardPart
from competitions.awards.models.runs import Run, RunDocuments

__all__ = ["Award", "AwardPart", "Run", "RunDocuments"]
