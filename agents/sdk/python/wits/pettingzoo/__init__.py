"""A scenario as a PettingZoo environment. It needs the extra `wits-agent[rl]`."""

try:
    from wits.pettingzoo.env import ScenarioEnv
except ModuleNotFoundError as missing:
    missing.add_note("wits.pettingzoo needs the SDK's extra: pip install 'agents/sdk/python[rl]'")
    raise

parallel_env = ScenarioEnv  # PettingZoo's customary name.

__all__ = ["ScenarioEnv", "parallel_env"]
