# stepalign: when does each written step happen in a first-person video?

from snakemake.utils import min_version

from stepalign.inputs.recording import SAFE_ID
from stepalign.workflow.snakefile import open_project
from stepalign.workflow.targets import demo_targets

min_version("9.27")

project = open_project(workflow, config)


wildcard_constraints:
    dataset=SAFE_ID,
    video=SAFE_ID,
    recipe=SAFE_ID,
    method=SAFE_ID,
    fold=r"\d+|all",


for rules_file in sorted(Path(workflow.basedir, "rules").glob("*.smk")):

    include: rules_file


onsuccess:
    project.fail_on_refusals()


rule all:
    default_target: True
    input:
        lambda _: project.results_then_refusals(),
    localrule: True


rule example:
    input:
        lambda _: demo_targets(project),
    localrule: True
