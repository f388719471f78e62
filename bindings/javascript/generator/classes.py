"""api.ts: a class for each handle and for the grid, and the functions that belong to none."""

import textwrap

from model import api

from .codecs import Codecs
from .declarations import fields
from .methods import MethodWriter
from .spelling import Types, comment

START = """import { calling } from "./call.js";
import * as codecs from "./codecs.js";
import { Handle, blank } from "./handle.js";
import { Buffer } from "./lists.js";
import type * as types from "./types.js";
"""


def documented(method: api.Method, owner: str, types: Types, codecs: Codecs) -> str:
    return comment(method.doc) + MethodWriter(method, owner, types, codecs).whole()


def grid_start(whole: api.Api, types: Types, codecs: Codecs) -> str:
    codec = codecs.of(api.Struct("grid"))
    return (f"export class Grid {{\n{fields(whole.structs['grid'], types, 'declare ')}\n"
            "  constructor(fields: Partial<types.GridFields>) {\n"
            f'    Object.assign(this, calling((call) => {codec}.read(call, call.put({codec}, fields, "grid"))));\n'
            "  }\n\n")


def class_of(owner: api.Class, whole: api.Api, types: Types, codecs: Codecs) -> str:
    start = (grid_start(whole, types, codecs) if owner.name == "grid"
             else f"export class {api.pascal(owner.name)} extends Handle {{\n")
    methods = "\n".join(documented(method, owner.name, types, codecs) for method in owner.methods)
    return f"{comment(owner.doc)}{start}{textwrap.indent(methods, '  ')}}}\n"


def module(whole: api.Api, codecs: Codecs) -> str:
    types = Types(whole, "types.")
    return "\n".join([START, *(class_of(owner, whole, types, codecs) for owner in whole.classes.values()),
                      *(documented(function, "", types, codecs) for function in whole.functions)])
