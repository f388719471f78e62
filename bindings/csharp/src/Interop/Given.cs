namespace Reeve.Interop
{
    /// <summary>A struct's field whose default is not zero.</summary>
    internal struct Given<T>
    {
        private T value;
        private bool given;

        public readonly T Or(T usual) => given ? value : usual;

        public void Set(T value) => (this.value, given) = (value, true);
    }
}
