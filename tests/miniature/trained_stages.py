"""Settings under which the paper's networks and baselines learn from a few miniature videos in seconds."""

SMALL_NETS = {
    "models": {"objects": "timm/resnet18.a1_in1k"},
    "bilstm": {"hidden_units": 16, "epochs": 20, "learning_rate": 0.005, "window_frames": 64},
    "daps": {
        "components": 8,
        "window_clips": 8,
        "stride_clips": 1,
        "bins": 8,
        "anchors": 8,
        "hidden_units": 32,
        "epochs": 60,
        "learning_rate": 0.01,
    },
    "objects": {"max_epochs": 6, "batch_size": 16, "learning_rate": 0.001},
    "bojanowski": {"interval_s": 0.2, "components": 16, "iterations": 30, "ridges": [0.01]},
}
