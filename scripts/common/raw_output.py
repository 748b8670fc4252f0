"""The reply to `kata-raw-nn`."""

import math
from dataclasses import dataclass


@dataclass
class Output:
    win: float
    lead: float
    policy: list[float]
    ownership: list[float]

    def top_move(self) -> int:
        return self.policy.index(max(self.policy))

    @staticmethod
    def parse(reply: str) -> "Output":
        words = reply.split()

        def after(key: str, count: int) -> list[float]:
            return [float(word) for word in words[words.index(key) + 1 :][:count]]

        area = words.index("policyPass") - words.index("policy") - 1
        # An illegal point is NAN, and counts as far from any legal one.
        policy = [-1 if math.isnan(p) else p for p in after("policy", area) + after("policyPass", 1)]
        return Output(after("whiteWin", 1)[0], after("whiteLead", 1)[0], policy, after("whiteOwnership", area))
