"""Pursuit: a campaign that joins the battles by their jumps.

`rules.campaign.Campaign` plays one, `ai` decides for either side, `sim` plays many, and only `files` reads or
writes anything.
"""
