"""Live odds and the admiral's looking ahead, as jobs for the window's background worker."""
