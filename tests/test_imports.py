import graphlib

import grimp


def test_no_files_import_each_other_in_a_circle():
    """Imports for types and imports inside functions count too."""
    graph = grimp.build_graph("game", exclude_type_checking_imports=False, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert "game.ui.app.screen" in imports["game.ui.app.window"]
    graphlib.TopologicalSorter(imports).prepare()  # Its error names the files in a circle.
