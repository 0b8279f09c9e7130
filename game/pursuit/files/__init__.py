"""Loading a campaign and its sector, and saving one."""
