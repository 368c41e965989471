"""Tells a graph whose first setup was cut short from one that lacks a default source by its user's choice."""

from graphwsd.graph.client import Graph
from graphwsd.graph.journal import execute
from graphwsd.graph.sources import WORDNET, all_sources


def needs_first_setup(graph: Graph) -> bool:
    return WORDNET not in all_sources(graph) or graph.read("journal/first_setup")[0]["unfinished"]


def mark_first_setup(graph: Graph, unfinished: bool) -> None:
    with graph.session(write=True) as session:
        execute(session, "journal/mark_first_setup", unfinished=unfinished)
