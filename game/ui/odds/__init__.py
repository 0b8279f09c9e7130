"""Live odds on the screen: in a sitting, and along a replay's timeline."""
