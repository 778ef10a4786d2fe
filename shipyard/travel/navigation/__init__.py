"""This package has one module for each rule by which a navigator's roll can time a leg."""
