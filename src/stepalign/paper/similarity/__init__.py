"""The paper's alignment: a similarity score between action segments and parsed steps (section 3.3)."""
