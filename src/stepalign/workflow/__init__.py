"""What joins the library to Snakemake: the project, cache keys, jobs and launching."""
