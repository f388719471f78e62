using System.Reflection;

namespace Tests;

/// <summary>Runs each public method of the classes named "…Tests". Usage: Tests REEVE_H NATIVE_HASHES</summary>
internal static class Program
{
    public static string Header { get; private set; } = "";

    public static string[] NativeHashes { get; private set; } = [];

    private static int Main(string[] arguments)
    {
        (Header, NativeHashes) = (File.ReadAllText(arguments[0]), File.ReadAllLines(arguments[1]));
        MethodInfo[] tests =
        [
            .. typeof(Program).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static)),
        ];
        int passed = tests.Count(Passes);
        Console.WriteLine($"{passed} passed, {tests.Length - passed} failed");
        return passed > 0 && passed == tests.Length ? 0 : 1;
    }

    private static bool Passes(MethodInfo test)
    {
        try
        {
            test.Invoke(null, null);
            return true;
        }
        catch (TargetInvocationException failure)
        {
            Console.WriteLine($"{test.DeclaringType!.Name}.{test.Name}: {failure.InnerException}");
            return false;
        }
    }
}
