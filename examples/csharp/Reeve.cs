// The parts of reeve.h that Village.cs needs, under the same names. The rest are declared in the same way.
using System;
using System.Runtime.InteropServices;
using System.Text;

#pragma warning disable 649  // Reeve fills the fields that the game does not.

public struct Tile { public int x, y; }
public struct Position { public double x, y; }
public struct Amount { public int index, count; }

public struct Grid {
  public int size, width, height, layout, wrap, diagonals;
  public Position origin;
  public double tile_size;
}

// A struct may stop after the last field that the game uses, as this one does.
public struct State { public int size, turn; }

public struct Land {
  public int size, terrain;
  public Tile tile;
  public ulong features;
  public int owner, maker, taken, growth;
}

public struct Unit {
  public int size, owner;
  public long id;
  public Tile tile;
  public int type, automated, spent, wounds, job, progress;
  public long home, aboard, target;
  public Tile store;
  public int recipe, recipe_turns;
}

public struct Structure {
  public int size, kind;
  public Tile tile;
}

public struct Command {
  public int size, kind;
  public long unit, city, target;
  public Tile tile;
  public int what, count;
}

/// Any of Reeve's handles. They may be finalized in any order.
public sealed class Handle : SafeHandle {
  public Handle() : base(IntPtr.Zero, true) {}
  public override bool IsInvalid => handle == IntPtr.Zero;
  protected override bool ReleaseHandle() => Reeve.reeve_destroy(handle) == Reeve.OK;
}

public static class Reeve {
  public const int OK = 0, NONE = -1;
  public const int FEATURES = 1, ITEMS = 6, RECIPES = 7, NEEDS = 8;
  public const int STRUCTURE_STORE = 2, STOCK = 0, TARGETS = 1;
  public const int VILLAGER_NEEDS = 0, VILLAGER_PACK = 1, UNIT_DOING = 4, VILLAGER_AI = 2;
  public const int MOVE = 0, USE = 6, TAKE = 7, PUT = 8, DROP = 9;

  public static int SizeOf<T>() => Marshal.SizeOf(typeof(T));

  /// A `string` would be passed in the system's code page on Windows.
  public static byte[] Utf8(string text) => Encoding.UTF8.GetBytes(text + "\0");

  public static void Check(int status) {
    if (status != OK) throw new InvalidOperationException(Marshal.PtrToStringUTF8(reeve_message()));
  }

  public delegate int Lister<T>(T[] buffer, int capacity, out int count);

  /// Asks how long a list is, and then for the list.
  public static T[] List<T>(Lister<T> lister) {
    Check(lister(null, 0, out int count));
    var items = new T[count];
    Check(lister(items, count, out count));
    return items;
  }

  public static string Text(Lister<byte> lister) => Encoding.UTF8.GetString(List(lister)).TrimEnd('\0');

  const string Library = "reeve";
  const CallingConvention C = CallingConvention.Cdecl;

  [DllImport(Library, CallingConvention = C)]
  static extern IntPtr reeve_message();
  [DllImport(Library, CallingConvention = C)]
  public static extern int reeve_destroy(IntPtr handle);
  [DllImport(Library, CallingConvention = C)]
  public static extern int reeve_grid_init(out Grid grid, int size);
  [DllImport(Library, CallingConvention = C)]
  public static extern int reeve_grid_centre(ref Grid grid, Tile tile, out Position centre);
  [DllImport(Library, CallingConvention = C)]
  public static extern int reeve_grid_tile_at(ref Grid grid, Position position, out Tile tile);
  [DllImport(Library, CallingConvention = C)]
  public static extern int reeve_rules_create(byte[] source, out Handle rules);
  [DllImport(Library, CallingConvention = C)]
  public static extern int reeve_rules_index(Handle rules, int table, byte[] name, out int index);
  [DllImport(Library, CallingConvention = C)]
  public static extern int reeve_world_create(Handle rules, ref Grid grid, int players, out Handle world);
  [DllImport(Library, CallingConvention = C)]
  public static extern int reeve_land_init(out Land land, int size);
  [DllImport(Library, CallingConvention = C)]
  public static extern int reeve_unit_init(out Unit unit, int size);
  [DllImport(Library, CallingConvention = C)]
  public static extern int reeve_structure_init(out Structure structure, int size);
  [DllImport(Library, CallingConvention = C)]
  public static extern int reeve_world_get_state(Handle world, out State state, int size);
  [DllImport(Library, CallingConvention = C)]
  public static extern int reeve_world_put_state(Handle world, ref State state);
  [DllImport(Library, CallingConvention = C)]
  public static extern int reeve_world_put_land(Handle world, ref Land land);
  [DllImport(Library, CallingConvention = C)]
  public static extern int reeve_world_put_unit(Handle world, ref Unit unit);
  [DllImport(Library, CallingConvention = C)]
  public static extern int reeve_world_put_structure(Handle world, ref Structure structure);
  [DllImport(Library, CallingConvention = C)]
  public static extern int reeve_world_set_amounts(Handle world, int list, long id, Amount[] amounts, int count);
  [DllImport(Library, CallingConvention = C)]
  public static extern int reeve_world_set_goods(Handle world, int list, Tile tile, Amount[] amounts, int count);
  [DllImport(Library, CallingConvention = C)]
  public static extern int reeve_world_get_text(Handle world, int which, long id, [Out] byte[] text,
                                                int capacity, out int count);
  [DllImport(Library, CallingConvention = C)]
  public static extern int reeve_world_advise(Handle world, int player, int ai, IntPtr options);
  [DllImport(Library, CallingConvention = C)]
  public static extern int reeve_world_commands(Handle world, [Out] Command[] commands, int capacity, int size,
                                                out int count);
}
