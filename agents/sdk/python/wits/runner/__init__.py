"""Whole runs, from Python. The package `wits` has these names too."""

from wits.runner.run import Run, load, simulate
from wits.runner.simulation import Simulation
from wits.runner.sweeping import sweep

__all__ = ["Run", "Simulation", "load", "simulate", "sweep"]
