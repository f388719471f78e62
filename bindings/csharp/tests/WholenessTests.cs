using System.Globalization;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using Reeve;

namespace Tests;

internal static class WholenessTests
{
    private const BindingFlags Any = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static |
                                     BindingFlags.Instance | BindingFlags.DeclaredOnly;
    private static readonly Assembly Installed = typeof(World).Assembly;

    private static string[] Functions =>
        [.. Regex.Matches(Program.Header, @"^REEVE_API [^(]* (reeve_\w+)\(", RegexOptions.Multiline).Select(found => found.Groups[1].Value)];

    public static void EveryScenarioGivesTheNativeHash()
    {
        Expect.Equal(Library.BuiltinNames(Builtin.Scenarios).Length, Program.NativeHashes.Length);
        foreach (string line in Program.NativeHashes)
        {
            string[] words = line.Split(' ');
            using var game = new Game(words[0], seed: long.Parse(words[1], CultureInfo.InvariantCulture));
            for (int turns = int.Parse(words[2], CultureInfo.InvariantCulture); turns > 0; --turns) game.Step();
            Expect.Equal(line, $"{words[0]} {words[1]} {words[2]} {game.Hash():x16}");
        }
    }

    public static void EveryFunctionOfTheHeaderIsBoundAndCalled()
    {
        Expect.Equal(Regex.Matches(Program.Header, "^REEVE_API ", RegexOptions.Multiline).Count, Functions.Length);
        byte[][] bodies = [.. Installed.GetTypes().SelectMany(type => type.GetMethods(Any))
            .Select(method => method.GetMethodBody()?.GetILAsByteArray() ?? [])];
        foreach (string name in Functions)
        {
            MethodInfo function = Bound(name);
            Marshal.Prelink(function);
            byte[] call = [0x28, .. BitConverter.GetBytes(function.MetadataToken)];
            Expect.That(IsInit(name) || bodies.Any(body => body.AsSpan().IndexOf(call) >= 0), $"{name} is called");
        }
    }

    /// <summary>The binding calls no <c>_init</c>, since its structs have the defaults built in.</summary>
    public static void AZeroedStructGoesToCAsItsInitWouldLeaveIt()
    {
        foreach (string name in Functions.Where(IsInit))
        {
            Type raw = Installed.GetType($"Reeve.Interop.{name[..^"_init".Length]}", throwOnError: true)!;
            MethodInfo from = raw.GetMethod("From")!;
            object zeroed = Activator.CreateInstance(from.GetParameters()[0].ParameterType.GetElementType()!)!;
            object? noNames = from.GetParameters()[1].ParameterType.GetField("None")!.GetValue(null);
            object given = from.Invoke(null, [zeroed, noNames])!, usual = Initialised(Bound(name), raw);
            foreach (FieldInfo field in raw.GetFields())
                Expect.Equal((name, field.Name, field.GetValue(usual)), (name, field.Name, field.GetValue(given)));
        }
    }

    public static void TheLibraryIsTheOneThatTheBindingWasMadeFor() => Expect.Equal(Library.ApiVersion, Library.Version);

    private static bool IsInit(string name) => name.EndsWith("_init", StringComparison.Ordinal);

    private static MethodInfo Bound(string name) =>
        Installed.GetType("Reeve.Interop.Native")!.GetMethod(name) ?? throw new Failure($"{name} is missing");

    private static object Initialised(MethodInfo init, Type raw)
    {
        int size = Marshal.SizeOf(raw);
        IntPtr memory = Marshal.AllocHGlobal(size);
        Expect.Equal(Status.Ok, (Status)init.Invoke(null, [memory, size])!);
        object value = Marshal.PtrToStructure(memory, raw)!;
        Marshal.FreeHGlobal(memory);
        return value;
    }
}
