"""A coach for tests about something else: the real one takes seconds to load."""

from belote_hub.bots.advice import Advice, Reason
from belote_hub.server.thinking.thinkers import Thinkers


def use_quick_coach(monkeypatch):
    async def advise(_, view, seed):
        reason = Reason("estimate", {"points": 0})
        return Advice(view.legal[-1], dict.fromkeys(view.legal, 0.0), (reason,))

    monkeypatch.setattr(Thinkers, "advise", advise)
