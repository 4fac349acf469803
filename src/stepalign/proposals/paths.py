"""Where proposals are kept. A proposer is `daps` or the name of a BiLSTM's feature set."""

DAPS = "daps"
MODEL = "results/proposals/{dataset}/{fold}/{proposer}.safetensors"
SEGMENTS = "results/proposals/{dataset}/{fold}/{proposer}.csv"
