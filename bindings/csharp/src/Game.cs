namespace Reeve
{
    /// <summary>A world made from a scenario. <see cref="World.Step"/> plays it as <c>reeve run</c> does.</summary>
    public sealed class Game : World
    {
        /// <summary>From a scenario's TOML, or a built-in one's name. Whatever is null is left to it.</summary>
        public Game(string scenario, long? seed = null, int? width = null, int? height = null, int? players = null,
                    Rules? rules = null)
            : base(Generate(scenario, rules,
                            new GameSettings { Seed = seed, Width = width, Height = height, Players = players }).Native)
        {
        }
    }
}
