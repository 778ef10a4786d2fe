"""This package has one module for each rule by which a voyage can count its fuel."""
