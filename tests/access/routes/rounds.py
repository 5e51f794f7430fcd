from tests.access.table import Route
from tests.cast.world import MANAGERS, SEATED


def routes(world):
    return [Route("admin:round", MANAGERS | SEATED, [world.round.slug])]
