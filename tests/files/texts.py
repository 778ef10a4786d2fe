from shipyard.files.toml_writing import to_table, toml_of


def to_toml(model):
    return toml_of(to_table(model))
