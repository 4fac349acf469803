# Read by every run, and laid over --profile, so site settings do not belong here.
# Each rule's key covers its code by content; Snakemake's own `code` trigger goes by date.
rerun-triggers: [mtime, params, input]
rerun-incomplete: true
keep-going: true
scheduler: greedy
