namespace Reeve
{
    public partial struct Grid
    {
        /// <summary>So many columns and rows of square tiles.</summary>
        public Grid(int width, int height) : this() => (Width, Height) = (width, height);
    }
}
