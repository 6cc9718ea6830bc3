"""Plans: one pick that spends the activations of one or more models, by giving them legal single orders."""

from umpire.referee.plans.carrying_on import carry_on_summary
from umpire.referee.plans.commands import CarryOn, GivePlan
from umpire.referee.plans.grouping import Group, group_in_hand, groups
from umpire.referee.plans.offering import Offer, offers

__all__ = ["CarryOn", "GivePlan", "Group", "Offer", "carry_on_summary", "group_in_hand", "groups", "offers"]
