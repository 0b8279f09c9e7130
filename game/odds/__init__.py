"""Live odds, and the process that works them out while the window goes on drawing."""
