"""From a scenario to the state in which its battles start."""
