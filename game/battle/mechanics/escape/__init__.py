"""Rules 3 to 6: charging, plotting and jumping, and where a jump leads."""
