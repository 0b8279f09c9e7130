"""What a route decides: times, windows, dangers and scatter."""
