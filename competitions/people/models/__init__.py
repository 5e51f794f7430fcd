from competitions.people.models.groups import Group, Membership
from competitions.people.models.users import User

__all__ = ["Group", "Membership", "User"]
