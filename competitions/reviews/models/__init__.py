from competitions.reviews.models.scores import FinalScore

__all__ = ["FinalScore"]
