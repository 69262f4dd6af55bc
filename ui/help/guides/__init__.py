"""A guide for each rule set, the companion and campaigns, and `common` for what all battles share."""
