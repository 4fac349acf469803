"""Action proposals: the BiLSTM of section 3.1 and the DAPs baseline."""
