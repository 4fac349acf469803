from stepalign.features.hand_masks.examples import find_pairs
from stepalign.features.hand_masks.train import train_hand_network
from stepalign.workflow.job import Job
from stepalign.workflow.plans.features import HandNetworkPlan

with Job(snakemake, HandNetworkPlan) as job:
    plan = job.plan
    pairs, encoder = find_pairs(plan.images, plan.masks), plan.weights("hand_encoder").path
    train_hand_network(pairs, encoder, job.output.network, plan.settings, job.runtime, job.checkpoint)
