"""Where each fold's object network and its predictions are kept."""

MODEL = "results/objects/{dataset}/{fold}/model.safetensors"
VOTES = "results/objects/{dataset}/{fold}/votes.h5"
