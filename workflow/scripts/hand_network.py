from stepalign.features.hand_masks.examples import find_pairs
from stepalign.features.hand_masks.train import train_hand_network
from stepalign.workflow.hand_masks import training_folder
from stepalign.workflow.job import Job

with Job(snakemake) as job:
    pairs = find_pairs(training_folder(job.project.config, job.wildcards.dataset))
    encoder = job.weights("hand_encoder").path
    train_hand_network(pairs, encoder, job.output.network, job.config.hand_network, job.runtime, job.checkpoint)
