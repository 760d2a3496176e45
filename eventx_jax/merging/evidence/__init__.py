"""How strongly two stories' values and wording say that they are one incident.

Each clue gives points for or against, roughly the logarithm of its odds. A clue that either side lacks gives none.
"""

CONFLICT = -2.0  # a clue this much against is a contradiction
