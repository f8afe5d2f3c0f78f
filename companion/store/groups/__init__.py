"""People and access: groups, their players, their phones, and who may do what."""
