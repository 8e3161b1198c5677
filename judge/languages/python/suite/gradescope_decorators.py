"""Stands in for Gradescope's decorators. The cases file gives the points and says what is hidden."""
import functools


def ignore(*_, **__):
    return lambda test: test


weight = number = visibility = tags = hide_errors = ignore


def leaderboard(*_, **__):
    return lambda test: functools.wraps(test)(lambda self: test(self, set_leaderboard_value=ignore))


def partial_credit(full):
    """A test passes or fails as a whole, so it passes only with its full score."""

    def decorate(test):
        def run(self):
            scores = [full]
            test(self, set_score=scores.append)
            self.assertGreaterEqual(scores[-1], full)

        run.__name__ = test.__name__
        return run

    return decorate
