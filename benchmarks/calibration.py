"""Compare plain and calibrated means with the true ranking, on simulated committees."""

from dataclasses import dataclass

import numpy as np

from competitions.solvers.calibration import calibrate

PANELS = 300


@dataclass(frozen=True)
class Scenario:
    name: str
    applications: int = 70
    reviewers: int = 10
    reviews: int = 3
    harshness: float = 0.4  # standard deviations, in points
    noise: float = 0.4
    stretch: float = 0.0  # how much reviewers differ in the width of scale that they use
    camps: bool = False  # two halves that share no application, one harsher than the other


SCENARIOS = [
    Scenario("Reviewers differ as much as they err"),
    Scenario("Reviewers differ a lot", harshness=0.7),
    Scenario("Reviewers differ a little", harshness=0.15),
    Scenario("Two reviews each", reviews=2),
    Scenario("Small: 12 applications, 6 reviewers", applications=12, reviewers=6),
    Scenario("Thin: about 2 reviews a reviewer", applications=20, reviewers=20, reviews=2),
    Scenario("Reviewers do not differ", harshness=0),
    Scenario("They differ in range, not in level", harshness=0, stretch=0.4),
    Scenario("Everyone reads everything", reviewers=3),
    Scenario("One review each", reviews=1),
    Scenario("Two camps with no overlap", harshness=0, camps=True),
]


def simulate(scenario, random):
    quality = random.normal(3.4, 0.6, scenario.applications)
    offsets = random.normal(0, scenario.harshness, scenario.reviewers)
    widths = np.exp(random.normal(0, scenario.stretch, scenario.reviewers))
    camps = np.array_split(np.arange(scenario.reviewers), 2 if scenario.camps else 1)
    if scenario.camps:
        offsets[camps[0]] -= 0.6
    reviews = []
    for application, truth in enumerate(quality):
        for reviewer in random.choice(camps[application % len(camps)], scenario.reviews, replace=False):
            score = 3.4 + (truth - 3.4) * widths[reviewer] + offsets[reviewer]
            score = np.clip(score + random.normal(0, scenario.noise), 0.1, 5)
            reviews.append((application, int(reviewer), round(float(score), 1)))
    return quality, reviews


def misordered(truth, estimate):
    """The share of pairs of applications in the wrong order; a tie counts as half."""
    estimate = np.round(estimate, 9)
    agreement = np.sign(truth[:, None] - truth) * np.sign(estimate[:, None] - estimate)
    return (1 - agreement.sum() / (len(truth) * (len(truth) - 1))) / 2


def measure(scenario, panels=PANELS):
    """One row for each panel: the plain mean's error, then the calibrated score's."""
    random = np.random.default_rng(1)
    errors = []
    for _ in range(panels):
        quality, reviews = simulate(scenario, random)
        plain = np.array([score for *_, score in reviews]).reshape(-1, scenario.reviews).mean(axis=1)
        calibrated = np.array(list(calibrate(reviews).scores.values()))
        errors.append((misordered(quality, plain), misordered(quality, calibrated)))
    return np.array(errors)


def main():
    print(f"Pairs of applications ranked in the wrong order, over {PANELS} simulated panels each")
    print(f"{'':40}{'plain':>8}{'calibrated':>12}{'panels better':>15}{'worse':>7}")
    for scenario in SCENARIOS:
        plain, calibrated = measure(scenario).T
        print(
            f"{scenario.name:40}{plain.mean():8.1%}{calibrated.mean():12.1%}"
            f"{(calibrated < plain).mean():15.0%}{(calibrated > plain).mean():7.0%}"
        )


if __name__ == "__main__":
    main()
