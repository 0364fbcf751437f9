"""Seeded candidates as a platform sends them: plain terms, and entries in the person's own words."""

import random
from collections.abc import Iterator

from bench import people
from missionmatch.scoring.v1 import types_pb2 as pb


def _listed(text: str) -> list[str]:
    return [each.strip() for each in text.split(",")]


_WORDS = {
    "did": _listed(
        """Built, Designed, Maintained, Automated, Deployed, Migrated, Secured, Monitored, Tested, Documented,
        Supported, Tuned, Developed, Reviewed, Managed, Delivered, Rebuilt, Audited, Configured, Analyzed"""
    ),
    "what": _listed(
        """dashboards, pipelines, ML models, landing zones, reports, databases, web services, alerts, backups,
        threat models, briefings, firewalls, test suites, clusters, forecasts, work orders, sensor feeds,
        ATO packages, microservices, imagery, playbooks, APIs, inventories, intrusion detection, networks"""
    ),
    "whose": _listed(
        """mission, logistics, finance, classified, regional, legacy, production, customer, enterprise, field,
        payroll, tactical, cloud, medical, maritime, training, supply, partner, weekly, on-premises"""
    ),
    "tool": _listed(
        """Python, SQL, Excel, Linux, AWS, Java, Git, Tableau, Docker, PostgreSQL, Kubernetes, JavaScript,
        Splunk, Azure, C++, Terraform, Power BI, Jira, Spark, R, PyTorch, ArcGIS, Ansible, K8s, MySQL, React,
        TensorFlow, VMware, MATLAB, Red Hat, Go, Kafka, C#, Hadoop, Ghidra, eMASS, Okta, Databricks, Neo4j,
        IBM Maximo, SOCET GXP, OpenCV, ServiceNow, Airflow, Jenkins, Nessus, Wireshark, SharePoint"""
    ),
    "who": _listed("analysts, engineers, users, sites, technicians, commands, offices, operators"),
}
# The shapes of the compound entries in the evaluation's hard set, denials and hedges among them.
_SHAPES = [
    "{did} {whose} {what} in {tool}",
    "{did} {what} with {tool} and {tool2}",
    "{did} {whose} {what} and {what2}",
    "{did} {what} for {many} {who}",
    "{tool} {what} and {whose} {what2}",
    "{tool} and {tool2} for {whose} {what}",
    "{did} {what} in {tool} ({few} years)",
    "{did} {tool} {what}, no {tool2}",
    "{tool} {what} (have not used {tool2})",
    "Coursework in {tool}, {tool2} and {what}",
]


def sentences(seed: int = 1) -> Iterator[str]:
    """Entries of about six words. None comes twice, so no cache of whole entries can help."""
    draw, given = random.Random(seed), set()
    while True:
        words = {name + suffix: draw.choice(each) for name, each in _WORDS.items() for suffix in ("", "2")}
        text = draw.choice(_SHAPES).format(**words, few=draw.randint(2, 12), many=draw.randint(2, 400))
        if text not in given:
            given.add(text)
            yield text


def candidates(count: int, seed: int = 1) -> Iterator[pb.Candidate]:
    """The people of `bench.people`, each with one or two of their skills replaced by a sentence."""
    draw, worded = random.Random(seed), sentences(seed)
    for candidate in people.candidates(count, seed):
        places = range(len(candidate.skills))
        for place in draw.sample(places, min(draw.randint(1, 2), len(places))):
            candidate.skills[place] = next(worded)
        yield candidate
