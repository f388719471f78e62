"""What the linker needs: the names to export, and a C function for each hook that is JavaScript's."""

from model import api


def exports(whole: api.Api) -> str:
    names = [f"reeve_{name}" for name in whole.header.functions] + [f"hook_{name}" for name in whole.callbacks]
    return "".join(f"_{name}\n" for name in names + ["malloc", "free", "mallopt"])


def hook(callback: api.Callback) -> str:
    name, function = callback.name, callback.function
    parameters = ", ".join(one.c_type for one in function.parameters)
    return (f'[[clang::import_module("hooks"), clang::import_name("{name}")]]\n'
            f"{function.returns.c_type} ask_{name}({parameters});\n"
            f"reeve_{name} hook_{name}() {{ return ask_{name}; }}\n")


def hooks(whole: api.Api) -> str:
    return '#include <reeve/reeve.h>\n\nextern "C" {\n' + "".join(map(hook, whole.callbacks.values())) + "}\n"
