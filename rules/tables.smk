from stepalign.workflow.plans import tables as tables
from stepalign.paper.tables.published import ALIGNMENT_TABLES


rule table1:
    """Action proposals at each IoU."""
    input:
        lambda _: tables.files_of(tables.proposals_plan(project)),
    output:
        table=report(
            "results/tables/table1.csv",
            caption="../workflow/report/table1.rst",
            category="The paper",
            labels={"result": "Table 1", "format": "CSV"},
        ),
        page=report(
            "results/tables/table1.html",
            caption="../workflow/report/table1.rst",
            category="The paper",
            labels={"result": "Table 1", "format": "page"},
        ),
    log:
        "logs/tables/table1.log",
    localrule: True
    conda:
        "../envs/stepalign.yaml"
    params:
        key=project.key(
            "proposals_table",
            extra=lambda _: tables.with_user_files(project, tables.proposals_plan(project), "labels", "actions"),
        ),
    script:
        "../workflow/scripts/proposals_table.py"


rule alignment_table:
    """Tables 2 and 3, and row vi with its ablations."""
    input:
        lambda wildcards: tables.files_of(tables.alignment_plan(project, wildcards.table)),
    output:
        table=report(
            "results/tables/{table}.csv",
            caption="../workflow/report/alignment.rst",
            category="The paper",
            labels={"result": "{table}", "format": "CSV"},
        ),
        page=report(
            "results/tables/{table}.html",
            caption="../workflow/report/alignment.rst",
            category="The paper",
            labels={"result": "{table}", "format": "page"},
        ),
    log:
        "logs/tables/{table}.log",
    wildcard_constraints:
        table="|".join(ALIGNMENT_TABLES),
    localrule: True
    conda:
        "../envs/stepalign.yaml"
    params:
        key=project.key("alignment_table", extra=lambda wildcards: tables.alignment_plan(project, wildcards.table)),
    script:
        "../workflow/scripts/alignment_table.py"


rule object_accuracy:
    """The accuracies of section 4.2."""
    input:
        lambda _: tables.files_of(tables.objects_plan(project)),
    output:
        table=report(
            "results/tables/objects.csv",
            caption="../workflow/report/objects.rst",
            category="The paper",
            labels={"result": "Object accuracy", "format": "CSV"},
        ),
        page=report(
            "results/tables/objects.html",
            caption="../workflow/report/objects.rst",
            category="The paper",
            labels={"result": "Object accuracy", "format": "page"},
        ),
    log:
        "logs/tables/objects.log",
    localrule: True
    conda:
        "../envs/stepalign.yaml"
    params:
        key=project.key(
            "objects_table",
            extra=lambda _: tables.with_user_files(project, tables.objects_plan(project), "labels", "actions"),
        ),
    script:
        "../workflow/scripts/objects_table.py"


rule figure2:
    """Words per minute of video."""
    output:
        table=report(
            "results/tables/figure2.csv",
            caption="../workflow/report/figure2.rst",
            category="The paper",
            labels={"result": "Figure 2", "format": "CSV"},
        ),
        page=report(
            "results/tables/figure2.html",
            caption="../workflow/report/figure2.rst",
            category="The paper",
            labels={"result": "Figure 2", "format": "page"},
        ),
        picture=report(
            "results/tables/figure2.png",
            caption="../workflow/report/figure2.rst",
            category="The paper",
            labels={"result": "Figure 2", "format": "picture"},
        ),
    log:
        "logs/tables/figure2.log",
    localrule: True
    conda:
        "../envs/stepalign.yaml"
    params:
        key=project.key(
            "density_figure",
            extra=lambda _: tables.with_user_files(
                project, tables.paper_datasets(project), "recipe", "video", "labels", "actions"
            ),
        ),
    script:
        "../workflow/scripts/density_figure.py"


rule alignment_picture:
    """Like Figure 1 for EGTEA and Figure 4 for BEOID."""
    input:
        votes=lambda wildcards: tables.files_of([tables.picture_plan(project, wildcards.dataset)]),
        parsed="results/parsing/{dataset}.json",
        steps="results/steps/{dataset}/paper.csv",
        scores="results/scores/{dataset}/paper.csv",
    output:
        picture=report(
            tables.PICTURE,
            caption="../workflow/report/picture.rst",
            category="The paper",
            labels={"result": "Figures 1 and 4: {dataset}", "format": "picture"},
        ),
    log:
        "logs/tables/alignment_{dataset}.log",
    localrule: True
    conda:
        "../envs/stepalign.yaml"
    params:
        key=project.key(
            "alignment_picture",
            files=["name", "video", "labels"],
            extra=lambda wildcards: tables.picture_plan(project, wildcards.dataset),
        ),
    script:
        "../workflow/scripts/alignment_picture.py"


for table in ALIGNMENT_TABLES:

    rule:
        name:
            table
        input:
            f"results/tables/{table}.csv",
        localrule: True


rule pictures:
    input:
        lambda _: tables.pictures(project),
    localrule: True
