"""The risk factors and their score, shared by the single steps and the complete assessment."""
