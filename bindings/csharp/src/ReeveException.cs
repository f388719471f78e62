using System;

namespace Reeve
{
    /// <summary>A call that Reeve turned down. The message says why.</summary>
    public sealed class ReeveException : Exception
    {
        internal ReeveException(Status status, string message) : base(message) => Status = status;

        /// <summary>The kind of failure.</summary>
        public Status Status { get; }
    }
}
