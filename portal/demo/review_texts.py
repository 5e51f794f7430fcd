"""Sentences from which the demo makes up its reviews."""

CRITERIA = [
    {
        "name": "Research methods",
        "name_fr": "Méthodes de recherche",
        "description": "Are the aims clear, and can these methods reach them?",
        "description_fr": "Les objectifs sont-ils clairs, et ces méthodes permettent-elles de les atteindre?",
    },
    {
        "name": "Management of resources",
        "name_fr": "Gestion des ressources",
        "description": "Is the amount justified, and can the team use it well?",
        "description_fr": "La quantité est-elle justifiée, et l’équipe saura-t-elle bien l’utiliser?",
    },
]
STRONG = [
    "The aims are sharp, and the pilot results make the plan convincing.",
    "An ambitious project from a team that has shown it can run at this scale.",
    "The estimate of GPU time follows from measured runs, and each experiment has a purpose.",
]
FAIR = [
    "A sound project, though the later stages are only sketched.",
    "The question matters and the methods are standard. The size of the request is less well argued.",
    "The first aim is well prepared. The second depends on data that the group does not yet have.",
]
WEAK = [
    "I could not tell which experiments the time would be spent on.",
    "The proposal does not show that this work needs GPUs at this scale.",
    "The aims are broad, and no preliminary result supports the approach.",
]
ADVICE = [
    "A scaling test beyond one node would strengthen it.",
    "Please say how the results will be validated.",
    "It would help to know what would be dropped if the award were smaller.",
    "The plan for training students is a real strength.",
    "Some of the smaller runs could use MIG instances.",
]
ASIDES = [
    "This is at the edge of my field, so weigh my score accordingly.",
    "The request looks about a third larger than the plan needs.",
    "I would like to discuss this one at the meeting.",
]
REPLIES = [
    "Thank you. We have since run on four nodes at 87% efficiency. (Synthetic text.)",
    "The data arrived last month, so the second aim can start on time. (Synthetic text.)",
    "With less time we would keep the main study and drop the sensitivity runs. (Synthetic text.)",
]
CONFLICTS = [
    "We wrote a paper together last year.",
    "I supervised a member of this group.",
    "We share a grant.",
]
TECHNICAL_NOTES = [
    "The software is installed, and the request fits the cluster.",
    "Test jobs kept the GPUs about 80% busy.",
    "",
]
QUESTION = "How busy did your test jobs keep the GPU, and do they need a whole one?"
ANSWER = "About 55% on average. The short runs would fit on half a GPU. (Synthetic text.)"
CUT = "The short runs fit on half a GPU, so the same work needs a quarter less time."
