from stepalign.features.catalogue import FOLDERS, store_patterns


rule stores:
    """One kind of store, or all, for every video of a data set, listed with their sizes."""
    input:
        stores=lambda wildcards: [
            path for pattern in store_patterns(wildcards.store) for path in project.per_video(pattern)(wildcards)
        ],
    output:
        table="results/stores/{dataset}/{store}.csv",
    log:
        "logs/stores/{dataset}/{store}.log",
    wildcard_constraints:
        store="|".join(["all", *FOLDERS]),
    localrule: True
    conda:
        "../envs/stepalign.yaml"
    threads: 1
    resources:
        mem_mb=500,
        runtime=10,
    params:
        key=project.key("stores"),
    script:
        "../workflow/scripts/stores.py"
