using Reeve;

namespace Tests;

internal sealed class Failure(string message) : Exception(message);

internal static class Expect
{
    public static void That(bool condition, string claim)
    {
        if (!condition) throw new Failure($"it is not so that {claim}");
    }

    public static void Equal<T>(T expected, T actual) =>
        That(EqualityComparer<T>.Default.Equals(expected, actual), $"{actual} is {expected}");

    public static void Listed<T>(string expected, IEnumerable<T> actual) => Equal(expected, string.Join(" ", actual));

    public static T Throws<T>(Action action, string words = "") where T : Exception
    {
        try
        {
            action();
        }
        catch (T error)
        {
            That(error.Message.Contains(words), $"\"{error.Message}\" has \"{words}\"");
            return error;
        }
        throw new Failure($"no {typeof(T).Name} was thrown");
    }

    public static void Fails(Status status, string words, Action action) =>
        Equal(status, Throws<ReeveException>(action, words).Status);
}
