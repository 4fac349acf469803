"""The baseline of Bojanowski et al. (2015), Weakly-Supervised Alignment of Video With Text."""
