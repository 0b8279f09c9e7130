"""`--vary`: reads keys and their values, and puts them into a scenario."""
